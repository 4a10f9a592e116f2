damier::main!(griddiff);
