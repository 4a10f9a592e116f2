damier::main!(gridregions);
