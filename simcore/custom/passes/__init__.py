"""Each module is one pass, whose `run` takes a program and gives a program that means the same.

A pass may also refuse the program. `compiler.PASSES` puts them in order.
"""
