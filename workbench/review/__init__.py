"""Questions about a green result: could it have failed, what do its tokens do, and what did a change weaken?"""
