//! The host that every contender calls.

/// A checksum of the calls that an instance made, in their order.
#[derive(Clone, Copy)]
pub struct Tally(pub u32);

impl Tally {
    /// Records a call. Each `METHOD` is a function of its own, as real handlers are.
    #[cfg_attr(feature = "inline", inline(always))]
    #[cfg_attr(not(feature = "inline"), inline(never))]
    pub fn call<const METHOD: u32>(&mut self) {
        self.0 = self.0.rotate_left(5).wrapping_add(METHOD);
    }

    /// Records a call that has an argument.
    #[cfg_attr(feature = "inline", inline(always))]
    #[cfg_attr(not(feature = "inline"), inline(never))]
    pub fn call_with<const METHOD: u32>(&mut self, argument: u32) {
        self.0 = self.0.rotate_left(5).wrapping_add(METHOD) ^ argument;
    }

    /// Records that an event was not awaited.
    #[inline]
    pub fn refuse(&mut self) {
        self.0 = !self.0;
    }
}

/// The host for making cases. With [`Tally`], the generated code would have a second caller that
/// its rivals lack, which changes what is inlined.
pub struct Mute;

/// A number for the method with this name.
pub const fn method(name: &str) -> u32 {
    let (mut hash, mut rest) = (0u32, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        hash = hash.wrapping_mul(31).wrapping_add(*byte as u32);
        rest = tail;
    }
    hash
}

/// Gives [`Tally`] a workload's methods twice over: as the trait `Steps`, for code that people
/// write, and as the `Host` of the module `generated`, with any further items after a semicolon.
/// Without those, [`Mute`] is a host too.
macro_rules! host {
    ($($name:ident $(($argument:ident: $type:ty))?),*) => {
        host!($($name $(($argument: $type))?),*;);

        impl generated::Host for $crate::tally::Mute {
            type Error = !;

            $(fn $name(&mut self $(, _: $type)?) -> Result<(), Self::Error> {
                Ok(())
            })*
        }
    };
    ($($name:ident $(($argument:ident: $type:ty))?),*; $($item:item)*) => {
        pub trait Steps {
            $(fn $name(&mut self $(, $argument: $type)?);)*
        }

        impl Steps for $crate::tally::Tally {
            $(#[inline(always)]
            fn $name(&mut self $(, $argument: $type)?) {
                const METHOD: u32 = $crate::tally::method(stringify!($name));
                $crate::tally::record!(self, METHOD $(, $argument)?);
            })*
        }

        impl generated::Host for $crate::tally::Tally {
            type Error = !;

            $(#[inline(always)]
            fn $name(&mut self $(, $argument: $type)?) -> Result<(), Self::Error> {
                Steps::$name(self $(, $argument)?);
                Ok(())
            })*

            $($item)*
        }
    };
}

macro_rules! record {
    ($tally:ident, $method:ident) => {
        $tally.call::<$method>()
    };
    ($tally:ident, $method:ident, $argument:ident) => {
        $tally.call_with::<$method>($argument as u32)
    };
}

pub(crate) use {host, record};

/// Actions of an smlang context that each call the host method of the same name.
#[cfg(feature = "peers")]
macro_rules! actions {
    ($($name:ident),*) => {
        $(#[inline]
        fn $name(&mut self, host: &mut Tally) -> Result<(), ()> {
            host.$name();
            Ok(())
        })*
    };
}

#[cfg(feature = "peers")]
pub(crate) use actions;
