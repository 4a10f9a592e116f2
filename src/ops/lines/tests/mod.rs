mod cases;
mod laws;

use super::{Finder, Finding, Mended, Mender};

fn find_in_blocks(blocks: &[&[u8]]) -> Vec<Finding> {
    let (mut finder, mut findings) = (Finder::default(), Vec::new());
    for block in blocks {
        finder.feed(block, &mut findings);
    }
    finder.finish(&mut findings);
    findings
}

fn mend_in_blocks(blocks: &[&[u8]]) -> Mended {
    let (mut mender, mut mended) = (Mender::default(), Mended::default());
    for block in blocks {
        mender.feed(block, &mut mended);
    }
    mender.finish(&mut mended);
    mended
}

fn find(text: impl AsRef<[u8]>) -> Vec<Finding> {
    find_in_blocks(&[text.as_ref()])
}

fn mend(text: impl AsRef<[u8]>) -> Mended {
    mend_in_blocks(&[text.as_ref()])
}
