title: Absent
