damier::main!(gridsub);
