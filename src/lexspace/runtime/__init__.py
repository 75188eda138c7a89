"""What any job needs: errors, threads, memory, progress, the device and the cluster."""
