use std::fmt;

cfg_if::cfg_if! {
    if #[cfg(unix)] {
        mod unix;
        pub fn platform() -> &'static str { unix::NAME }
    } else {
        pub fn platform() -> &'static str { "other" }
    }
}

pub const SYMBOL: &str = "€";
pub const WIDTH: usize = 8;
static ROUNDING: u32 = 5;

pub type Cents = u64;

/// A price in cents.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Price {
    #[serde(default = "default_cents")]
    pub cents: Cents,
    #[arg(value_parser = parse_tier, default_value_t = WIDTH)]
    tier: usize,
}

pub enum Discount {
    Percent(u8),
    Fixed { cents: Cents },
}

pub trait Priced {
    fn price(&self) -> Price;
    fn is_free(&self) -> bool {
        self.price().cents == 0
    }
}

impl Price {
    pub const ZERO: Cents = 0;

    #[inline]
    pub fn label(&self) -> String {
        let cents = self.cents;
        format!("{cents:>WIDTH$} {SYMBOL} {{net}}")
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{SYMBOL}", self.cents)
    }
}

fn default_cents() -> Cents {
    99
}

#[cfg_attr(feature = "trace", tracing::instrument(fields(step = ROUNDING)))]
fn parse_tier(text: &str) -> Result<usize, String> {
    text.parse().map_err(|error| format!(r"{text}: {error}"))
}

macro_rules! cents {
    ($euros:expr) => {
        $euros * 100
    };
}

#[cfg(test)]
mod tests {
    #[test]
    fn converts() {
        assert_eq!(cents!(2), 200);
    }
}
