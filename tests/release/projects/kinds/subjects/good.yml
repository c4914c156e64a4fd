title: Good
