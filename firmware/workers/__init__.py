"""Follow tables in other processes, on this machine or on other laptops."""
