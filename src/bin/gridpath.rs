damier::main!(gridpath);
