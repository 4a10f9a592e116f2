damier::main!(gridgame);
