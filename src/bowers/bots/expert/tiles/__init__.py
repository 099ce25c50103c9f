"""The compiled half of the Eureka expert."""
