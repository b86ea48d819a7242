"""An uploaded or a built-in table, for every lesson that takes one."""
