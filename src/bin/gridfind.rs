damier::main!(gridfind);
