damier::main!(rr_render);
