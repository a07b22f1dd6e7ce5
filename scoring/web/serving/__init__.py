"""What stands between the network and Flask: the server, its event loop, its workers and its limits."""
