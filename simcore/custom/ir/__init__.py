"""What programs are made of: values, operations, chances and instructions."""
