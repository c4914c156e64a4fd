"""What a change did to the results, and what it weakened. Nothing here renders."""
