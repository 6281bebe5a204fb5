# The node in a simulation: on Gazebo's clock, unable to reach a real head, and remembering nothing.
/**:
  ros__parameters:
    use_sim_time: true
    sandbox: true
    memory:
      persist: false
