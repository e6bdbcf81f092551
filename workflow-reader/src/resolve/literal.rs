//! Values that are written out in a definition.

use workflow_core::diagnostic::{Code, Diagnostic, Report};
use workflow_core::model::{Date, Type, Value};

use crate::definition::Text;

/// `text` as a value of type `ty`.
pub(super) fn value(text: Text<'_>, ty: Type, report: &mut Report) -> Option<Value> {
    parse(text.value, ty).or_else(|| {
        let expected = match ty {
            Type::Bool => "`true` or `false`".to_owned(),
            Type::Integer(it) => {
                format!("a whole number from {} to {}", it.range().start(), it.range().end())
            }
            Type::Float | Type::Double => "a finite number".to_owned(),
            Type::Money => "a number with at most two decimal places".to_owned(),
            Type::Char | Type::String => "one character".to_owned(),
            Type::Date => "a day, such as `20310704`".to_owned(),
            Type::DateTime => "a day and a time, such as `20310704T091500`".to_owned(),
        };
        let message = format!("`{}` is not a value of type {ty}", text.value.trim_ascii());
        report.fail(
            Diagnostic::new(Code::InvalidValue, text.span, message)
                .help(format!("expected {expected}")),
        )
    })
}

/// `text` as a value of type `ty`, if a definition could spell one so.
pub fn parse(text: &str, ty: Type) -> Option<Value> {
    let word = text.trim_ascii();
    match ty {
        Type::String => Some(Value::String(text.to_owned())),
        Type::Char => text.parse().or_else(|_| word.parse()).ok().map(Value::Char),
        Type::Bool => word.to_ascii_lowercase().parse().ok().map(Value::Bool),
        Type::Integer(ty) => {
            word.parse().ok().filter(|it| ty.range().contains(it)).map(Value::Integer)
        }
        Type::Float => {
            word.parse::<f32>().ok().map(f64::from).filter(|it| it.is_finite()).map(Value::Float)
        }
        Type::Double => word.parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Float),
        Type::Money => cents(word).map(Value::Money),
        Type::Date => date(word).map(Value::Date),
        Type::DateTime => {
            let (day, time) = word.split_once(['T', 't'])?;
            Some(Value::DateTime(date(day)?, seconds(time)?))
        }
    }
}

/// The type that a word without quotes has by itself, if it is a literal.
pub(super) fn own_type(word: &str) -> Option<Type> {
    if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
        return Some(Type::Bool);
    }
    if !word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.')) {
        return None;
    }
    [Type::INT64, Type::UINT64, Type::Double, Type::DateTime]
        .into_iter()
        .find(|&ty| parse(word, ty).is_some())
}

/// The amount in hundredths, if it is exactly that. Going through a float would round large ones.
fn cents(number: &str) -> Option<i64> {
    number.parse::<f64>().ok().filter(|it| it.is_finite())?;
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let sign_and_digits = format!("{whole}{fraction}0");
    let digits = sign_and_digits.parse::<i128>().ok()?;
    let shift = exponent.parse::<i64>().ok()?.checked_add(1 - fraction.len() as i64)?;
    let scale = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    let cents = match shift {
        0.. => digits.checked_mul(scale)?,
        _ if digits % scale == 0 => digits / scale,
        _ => return None,
    };
    cents.try_into().ok()
}

/// The three numbers of `yyyyMMdd` or `HHmmss`.
fn fields(text: &str, length: usize) -> Option<(u32, u32, u32)> {
    let is_digits = text.len() == length && text.bytes().all(|byte| byte.is_ascii_digit());
    let number = text.parse::<u32>().ok().filter(|_| is_digits)?;
    Some((number / 10_000, number / 100 % 100, number % 100))
}

fn date(text: &str) -> Option<Date> {
    let (year, month, day) = fields(text, 8)?;
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    (year > 0 && (1..=days).contains(&day)).then_some(Date {
        year: year as i16,
        month: month as i8,
        day: day as i8,
    })
}

fn seconds(text: &str) -> Option<u32> {
    let (hour, minute, second) = fields(text, 6)?;
    (hour < 24 && minute < 60 && second < 60).then_some((hour * 60 + minute) * 60 + second)
}
