"""The intermediate representation: programs, their instructions, and what each operation means."""
