//! Code that the test programs share.
