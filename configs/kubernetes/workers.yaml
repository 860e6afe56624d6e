# Scale with:  kubectl scale deployment spar-worker --replicas=N
apiVersion: apps/v1
kind: Deployment
metadata:
  name: spar-worker
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: spar, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: spar, app.kubernetes.io/component: worker}
    spec:
      automountServiceAccountToken: false
      # Otherwise the Service named spar fills the environment with SPAR_ variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: spar:1.1.0  # The coordinator's.
          args: [worker, "--connect=spar:7727", --token-file=/secrets/worker, --cores=$(CORES)]
          env:
            - name: CORES
              valueFrom:
                resourceFieldRef: {resource: limits.cpu}
          # Whole cores, with requests equal to limits, keep timed games fair.
          resources:
            requests: {cpu: "4", memory: 1Gi}
            limits: {cpu: "4", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cache, mountPath: /cache}
            - {name: tokens, mountPath: /secrets, readOnly: true}
      volumes:
        - {name: cache, emptyDir: {}}
        - name: tokens
          secret:
            secretName: spar-tokens
            defaultMode: 0440
            items: [{key: worker, path: worker}]  # Never the owner's.
