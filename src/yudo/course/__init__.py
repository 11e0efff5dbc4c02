"""The course as a whole: its config, the plan of a build, and the commands that start one."""
