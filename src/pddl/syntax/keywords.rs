//! The keywords that open the sections of a file and the fields of an action.

pub const DOMAIN_SECTIONS: &[&str] =
    &[":requirements", ":types", ":constants", ":predicates", ":functions", ":action", ":derived"];
pub const PROBLEM_SECTIONS: &[&str] =
    &[":domain", ":requirements", ":objects", ":init", ":goal", ":metric"];
pub const FIELDS: &[&str] = &[":parameters", ":precondition", ":effect"];
