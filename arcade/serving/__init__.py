"""What the virtual cabinet, the scoreboard and Homey share of aiohttp. It is imported only if one is on."""
