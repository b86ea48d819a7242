"""Seeded problems with small integer data, and the comparison of a rounded answer with an exact one."""
