"""Drawing, evaluation, set-up advice and personalisation."""
