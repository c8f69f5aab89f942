"""This example trains the master's networks. Run it with ``python -m examples.train_master``.

Unlike the other examples, it imports private modules: the master's features and networks.
"""
