damier::main!(gridpaste);
