"""The commands `balance`, `tune` and `builds`. Each imports its work only when it is run."""
