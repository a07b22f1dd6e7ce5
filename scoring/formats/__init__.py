"""Records, CSV and archives, in and out. It checks shapes; the referee judges meaning."""
