# One coordinator with its store. It needs the Secret spar-tokens; see docs/cluster.md.
apiVersion: v1
kind: Service
metadata:
  name: spar
spec:
  selector: {app.kubernetes.io/name: spar, app.kubernetes.io/component: coordinator}
  ports:
    - {name: grpc, port: 7727, targetPort: grpc}
    - {name: web, port: 7728, targetPort: web}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: spar
spec:
  serviceName: spar
  replicas: 1  # A store has one writer.
  selector:
    matchLabels: {app.kubernetes.io/name: spar, app.kubernetes.io/component: coordinator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: spar, app.kubernetes.io/component: coordinator}
    spec:
      automountServiceAccountToken: false
      # Otherwise the Service named spar fills the environment with SPAR_ variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: coordinator
          image: spar:1.1.0  # Built from configs/Dockerfile, under your registry's name.
          args:
            - serve
            - --listen=0.0.0.0:7727
            - --web=0.0.0.0:7728
            - --db=/data/spar.db
            - --token-file=/secrets/owner
            - --worker-token-file=/secrets/worker
          env:
            - {name: SQLITE_TMPDIR, value: /data}
          ports:
            - {name: grpc, containerPort: 7727}
            - {name: web, containerPort: 7728}
          # Both answer while stored runs are being read, and workers' calls wait for that.
          readinessProbe:
            httpGet: {path: /healthz, port: web}
            periodSeconds: 2
          livenessProbe:
            grpc: {port: 7727}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tokens, mountPath: /secrets, readOnly: true}
      volumes:
        - name: tokens
          secret:
            secretName: spar-tokens
            defaultMode: 0440
            items: [{key: owner, path: owner}, {key: worker, path: worker}]
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}  # About a hundred million games.
