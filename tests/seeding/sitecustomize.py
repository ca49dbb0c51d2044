"""Python imports this in each process that a test starts."""

import fixed_seeds

fixed_seeds.install_in_a_child()
