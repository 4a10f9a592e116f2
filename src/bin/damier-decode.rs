damier::main!(damier_decode);
