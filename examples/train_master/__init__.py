"""Makes the master's weights: ``python -m examples.train_master``.

Unlike the other examples it reaches into the package, whose own weights it makes.
"""
