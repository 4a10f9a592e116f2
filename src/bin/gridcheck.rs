damier::main!(gridcheck);
