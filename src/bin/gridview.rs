damier::main!(gridview);
