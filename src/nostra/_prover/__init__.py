"""This package proves statements about the specification, with the theorem prover Z3.

`obligations` splits the theorems into questions for a solver, and `solving` puts a question to Z3.
If the answer is not the expected one, `counterexample` describes the state that Z3 has found.
`smtlib` writes a question down for other solvers. `nostra.spec` uses the same modules for the
claims of users.
"""
