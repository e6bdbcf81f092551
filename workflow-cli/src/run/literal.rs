//! Values, times and durations as people type them.

use std::time::Duration;

use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, Span, SpanRelativeTo};
use workflow_compiler::model::Type;
use workflow_compiler::parse_literal;
use workflow_sim::{Date, DateTime, Value};

/// A value as a definition spells it, except that dates and times follow ISO 8601.
pub fn value(text: &str, ty: Type) -> Result<Value, String> {
    let value = match ty {
        Type::Date => date(text).map(Value::Date),
        Type::DateTime => return moment(text).map(Value::DateTime),
        _ => parse_literal(text, ty).map(|literal| Value::literal(&literal, ty)),
    };
    value.ok_or_else(|| refusal(text, ty))
}

/// Parsing straight to a `Date` would drop a time of day.
fn date(text: &str) -> Option<Date> {
    let pieces = Pieces::parse(text).ok()?;
    (pieces.time().is_none() && pieces.time_zone_annotation().is_none()).then(|| pieces.date())
}

/// A date and time in UTC. Parsing straight to a `DateTime` would drop an offset.
pub fn moment(text: &str) -> Result<DateTime, String> {
    let pieces = Pieces::parse(text).map_err(|_| refusal(text, Type::DateTime))?;
    let offset = match pieces.to_numeric_offset() {
        Some(offset) => SignedDuration::from_secs(offset.seconds().into()),
        None if pieces.time_zone_annotation().is_none() => SignedDuration::ZERO,
        None => return Err(format!("`{text}` needs an offset, such as +02:00, for its time zone")),
    };
    let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    local.checked_sub(offset).map_err(|_| refusal(text, Type::DateTime))
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let length =
        text.parse().and_then(|it: Span| it.to_duration(SpanRelativeTo::days_are_24_hours()));
    let length = length.ok().and_then(|length| Duration::try_from(length).ok());
    length.filter(|length| length.subsec_nanos() % 1_000_000 == 0).ok_or_else(|| {
        format!("expected a duration in weeks to milliseconds, such as `2d 4h`, not `{text}`")
    })
}

/// The type, with an example where its name is not enough.
pub fn hint(ty: Type) -> String {
    let example = match ty {
        Type::Bool => ", true or false",
        Type::Money => ", such as 19.95",
        Type::Date => ", such as 2031-07-04",
        Type::DateTime => ", such as 2031-07-04T09:15",
        _ => "",
    };
    format!("{ty}{example}")
}

fn refusal(text: &str, ty: Type) -> String {
    format!("`{text}` is not a value of {}", hint(ty))
}

#[cfg(test)]
mod tests {
    use workflow_sim::Money;

    use super::*;

    #[test]
    fn money_is_exact_or_refused() {
        for (text, cents) in [("7", 700), ("-.5", -50), ("19.950", 1995), ("1e3", 100_000)] {
            assert_eq!(value(text, Type::Money), Ok(Value::Money(Money::from_cents(cents))));
        }
        for text in ["", "-", ".", "1.234", "1.-2", "92233720368547758.08"] {
            assert!(value(text, Type::Money).is_err(), "{text}");
        }
    }

    #[test]
    fn no_part_of_a_time_is_dropped() {
        for text in [
            "2031-07-04T07:15",
            "20310704T071500",
            "2031-07-04T07:15Z",
            "2031-07-04T09:15+02:00",
            "2031-07-03T23:15-08:00[America/Anchorage]",
        ] {
            assert_eq!(value(text, Type::DateTime).unwrap().to_string(), "2031-07-04T07:15:00");
        }
        assert!(moment("2031-07-04T09:15[Europe/Paris]").unwrap_err().contains("needs an offset"));
        assert!(moment("9999-12-31T23:00-02:00").is_err());
        assert!(value("2031-07-04T23:15-08:00", Type::Date).is_err());
    }

    #[test]
    fn durations_have_many_spellings_and_one_length() {
        for (text, hours) in [("2d4h", 52.0), ("2d 4h", 52.0), ("2 days", 48.0), ("1.5h", 1.5)] {
            assert_eq!(duration(text), Ok(Duration::from_secs_f64(hours * 3600.0)));
        }
        for text in ["2", "-1h", "1h ago", "1 month", "1us"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
