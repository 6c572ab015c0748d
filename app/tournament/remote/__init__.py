"""Tables with their own Tranque, which report to a desk."""
