damier::main!(gridgen);
