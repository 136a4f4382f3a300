//! What `help` says: the commands, the rules and the gang.

pub mod answer;
pub mod gang;
pub mod listing;
pub mod modern;
pub mod topics;
pub mod vocabulary;
