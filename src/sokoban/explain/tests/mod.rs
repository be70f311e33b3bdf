//! Every word of every explanation, held against exhaustive search under the plain rules.

mod causes;
mod futures;
mod purposes;
mod reverse;
