"""What the report says about each kind of result. No module here imports matplotlib."""
