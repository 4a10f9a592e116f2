damier::main!(damier_setup);
