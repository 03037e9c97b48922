"""`arena bench`: each figure beside a floor or a peer from the same run."""
