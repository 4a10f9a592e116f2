damier::main!(gridflip);
