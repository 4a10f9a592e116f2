//! Exact distances.
//!
//! Every search adds and compares plain integers, called keys. With whole costs the key is the distance. With octile
//! moves a straight step adds [`STRAIGHT`] and a diagonal one [`DIAGONAL`]. Their ratio is a convergent of √2: no
//! fraction with a smaller denominator lies between the two. So keys sort just as the true lengths do, and a key still
//! tells how many steps of each kind it holds, as long as fewer than [`STRAIGHT`] are diagonal.

/// A distance as the searches hold it.
pub type Key = u64;

/// The key of every distance that is too large to hold. Sums saturate at it.
pub const TOO_FAR: Key = Key::MAX;

/// What a straight octile step adds to a key.
pub const STRAIGHT: Key = 1_311_738_121;

/// What a diagonal octile step adds to a key.
pub const DIAGONAL: Key = 1_855_077_841;

const _: () = assert!(DIAGONAL * DIAGONAL + 1 == 2 * STRAIGHT * STRAIGHT);

/// The length of a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// A sum of whole costs.
    Whole(u64),
    /// A number of steps of length 1, and a number of length √2.
    Octile { straight: u32, diagonal: u32 },
}

impl Distance {
    /// The steps that an octile key holds.
    pub(super) fn of_octile_key(key: Key) -> Self {
        // Modulo STRAIGHT only the diagonal steps are left, and DIAGONAL times itself is -1.
        let diagonal = (STRAIGHT - key % STRAIGHT) * DIAGONAL % STRAIGHT;
        let straight = (key - diagonal * DIAGONAL) / STRAIGHT;
        Self::Octile { straight: straight as u32, diagonal: diagonal as u32 }
    }

    /// The nearest number with 8 decimals.
    pub fn rounded(self) -> Decimal {
        /// √2 in hundred-millionths, with 64 binary places.
        const ROOT_TWO: u128 = 2_608_763_565_066_556_442_469_914_361;
        match self {
            Self::Whole(whole) => Decimal { whole, fraction: 0 },
            Self::Octile { straight, diagonal } => {
                let slanted = ((u128::from(diagonal) * ROOT_TWO + (1 << 63)) >> 64) as u64;
                let whole = u64::from(straight) + slanted / Decimal::ONE;
                Decimal { whole, fraction: (slanted % Decimal::ONE) as u32 }
            }
        }
    }
}

/// A non-negative number with 8 decimals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    /// The part before the decimal point.
    pub whole: u64,
    /// The part after the point, in hundred-millionths.
    pub fraction: u32,
}

impl Decimal {
    /// The number of decimals.
    pub const PLACES: usize = 8;
    const ONE: u64 = 10_u64.pow(Self::PLACES as u32);

    /// The greatest octile key whose distance rounds to this number or less.
    pub(super) fn last_octile_key(self) -> Key {
        let fraction = (2 * u64::from(self.fraction) + 1) * STRAIGHT / (2 * Self::ONE);
        self.whole.saturating_mul(STRAIGHT).saturating_add(fraction)
    }
}
