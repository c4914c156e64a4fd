title: Bad
