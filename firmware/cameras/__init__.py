"""Every source of live frames, behind one interface."""
