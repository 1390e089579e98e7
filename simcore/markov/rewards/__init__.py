"""Chains whose moves pay rewards and whose states may offer a choice, all held in arrays.

`moves` is the model, and each other module answers one question about it.
"""
