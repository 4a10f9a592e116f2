damier::main!(gridcut);
