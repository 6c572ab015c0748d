"""The JSON that the API answers with. The page's types and the Python results come from these."""
