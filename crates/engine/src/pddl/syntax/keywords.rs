//! The keywords that open the sections of a file and the fields of an action.

pub const DOMAIN_SECTIONS: &[&str] = &[
    ":requirements",
    ":types",
    ":constants",
    ":predicates",
    ":functions",
    ":action",
    ":durative-action",
    ":derived",
];
pub const PROBLEM_SECTIONS: &[&str] =
    &[":domain", ":requirements", ":objects", ":init", ":goal", ":metric"];
pub const ACTIONS: &[&str] = &[":action", ":durative-action"];
pub const FIELDS: &[&str; 3] = &[":parameters", ":precondition", ":effect"];
pub const DURATIVE_FIELDS: &[&str; 4] = &[":parameters", ":duration", ":condition", ":effect"];
