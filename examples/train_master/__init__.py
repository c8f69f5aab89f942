"""Makes the master's weights: ``python -m examples.train_master``.

Beside the public API it uses the master's features and networks, whose weights it makes.
"""
