"""Sockets: who may connect, and what each may cost."""
